"""Makes the expert's weights by self-play. The bot needs none of this."""

import os

# Threads only slow matrices this small, and their number could change the weights' last digits.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
