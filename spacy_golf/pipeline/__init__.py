"""The spaCy component and the registered functions around it."""
