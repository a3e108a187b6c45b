#!python
"""The `marbler` command of the wheel that carries its libraries.

The program itself lies in the package, since only there does it know the way to them.
"""

import importlib.util
import os
import signal
import sys

package = importlib.util.find_spec("marbler")  # Importing it would load NumPy for nothing.
if not package or not package.origin:
    sys.exit("marbler: the Python package is missing; install it again")
# Python ignores these, and the program would inherit that.
for number in signal.SIGPIPE, signal.SIGXFSZ:
    signal.signal(number, signal.SIG_DFL)
os.execv(os.path.join(os.path.dirname(package.origin), "marbler"), sys.argv)
