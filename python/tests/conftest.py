"""What every test needs."""

import signal

# A shell starts a background job with Ctrl-C ignored, and Python then leaves it so.
signal.signal(signal.SIGINT, signal.default_int_handler)
