"""Three chapters in three days. Each editor's ``test_three_days.py`` plays them.

Nothing here imports the product: every figure is worked out from what the writer typed.
"""

import pytest

pytest.register_assert_rewrite("tests.days.scenario")
