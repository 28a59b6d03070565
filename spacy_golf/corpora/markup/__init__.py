"""HTML, `.docx` and PDF as text, with the marks of layout that the parser knows from Markdown."""
