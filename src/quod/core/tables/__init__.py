"""Files of records as people save them: text, JSON Lines, JSON, CSV, TSV and .xlsx.

A fault in one row stays in that row. Only a file that cannot be read at all raises InputError.
"""

from quod.core.tables.formats import is_records, parse_records
from quod.core.tables.problems import parse_table, read_table, stream_rows, typed_text
from quod.core.tables.row import Row, Table, cell_text, names_any
from quod.core.tables.spoilt import damage

__all__ = [
    "Row",
    "Table",
    "cell_text",
    "damage",
    "is_records",
    "names_any",
    "parse_records",
    "parse_table",
    "read_table",
    "stream_rows",
    "typed_text",
]
