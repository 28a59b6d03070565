"""Which shipped model a language gets. The command line reads this before it imports torch."""


def default_model(lang: str | None) -> str:
    return "en_base" if lang in (None, "en") else "xx_base"
