"""Log lines that are safe to paste into a bug report."""

import logging
import re

# A token where links and error messages put one, whole or cut short. Plain words have no
# capital or digit, and a random token all but always has.
_TOKEN = re.compile(r"""(?:(?<=[/='"])|(?<=%2F))(?=[\w-]*[A-Z0-9])[\w-]{16,}""", re.ASCII)


class WithoutSecrets(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN.sub("[hidden]", super().format(record))
