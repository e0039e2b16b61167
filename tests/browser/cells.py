"""Running one cell of an open notebook again."""


def run_again(book, cell):
    """`cell` is counted from 0."""
    book.page.evaluate("n => { jupyterapp.shell.currentWidget.content.activeCellIndex = n }", cell)
    book.command("notebook:run-cell")
