"""Python runs this at start-up when `guard_children` has put its folder on PYTHONPATH."""

import os

from tests.support.loopback import RECORD, guard

if RECORD in os.environ:
    guard()
