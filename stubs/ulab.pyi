from typing import Any

numpy: Any
