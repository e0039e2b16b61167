"""A notice that Python has stopped, for a widget that is made of plain ipywidgets."""

import anywidget

from workbench.widgets.core.assets import static


class KernelNotice(anywidget.AnyWidget):
    """It takes no room while the kernel is running."""

    _esm = static("core/kernel.js", "core/kernel_notice.js")
    _css = static("ui/base.css")
