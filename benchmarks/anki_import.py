"""The least that Anki must do to import a table."""

import sys
from contextlib import closing

from anki.collection import Collection, ImportCsvRequest


def import_table(collection: Collection, table: str) -> None:
    request = ImportCsvRequest(path=table, metadata=collection.get_csv_metadata(table, None))
    # Not `import_csv`, which goes on to decode a report on every note.
    collection._backend.import_csv_raw(request.SerializeToString())


if __name__ == "__main__":
    with closing(Collection(sys.argv[1])) as opened:
        import_table(opened, sys.argv[2])
