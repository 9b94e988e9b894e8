"""Makes the expert's weights by self-play. The bot needs none of this.

The scripts are seeded, but another processor or BLAS may round differently and reach other weights.
"""

import os

# Threads only slow matrices this small, and their number could change the weights' last digits.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
