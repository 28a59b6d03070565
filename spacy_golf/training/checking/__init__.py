"""What `spacy-golf check-gpu` runs. It needs no network and no file from outside the package."""
