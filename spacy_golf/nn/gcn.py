"""Sense embeddings from a graph convolution over the labels, equations (3) and (4)."""

import torch
from torch import Tensor, nn


class LabelGCN(nn.Module):
    adjacency: Tensor

    def __init__(self, n_labels: int, width: int, *, layers: int, dropout: float) -> None:
        super().__init__()
        self.register_buffer("adjacency", torch.zeros(n_labels, n_labels))
        self.embeddings = nn.Parameter(nn.init.kaiming_normal_(torch.empty(n_labels, width)))
        self.layers = nn.ModuleList(nn.Linear(width, width) for _ in range(layers))
        self.dropout = nn.Dropout(dropout)

    def forward(self) -> Tensor:
        looped = self.adjacency + torch.eye(len(self.adjacency), device=self.adjacency.device)
        scale = looped.sum(dim=1).rsqrt()
        propagation = scale[:, None] * looped * scale
        senses: Tensor = self.embeddings
        for layer in self.layers:
            senses = self.dropout(layer(propagation @ senses).relu())
        return senses
