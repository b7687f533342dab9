"""Files that LibreOffice wrote, and ways to make others."""

import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile


def saved(name):
    return (Path(__file__).parent / "fixtures" / "sheets" / name).read_bytes()


def altered(name, part, old, new):
    """A saved workbook, with some of the XML in one of its parts replaced."""
    file = io.BytesIO()
    with ZipFile(io.BytesIO(saved(name))) as source, ZipFile(file, "w", ZIP_DEFLATED) as copy:
        assert old.encode() in source.read(part)
        for each in source.namelist():
            xml = source.read(each)
            copy.writestr(each, xml.replace(old.encode(), new.encode(), 1) if each == part else xml)
    return file.getvalue()
