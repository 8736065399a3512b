"""The modules that a script can import. The runtime has no disk, so a module exists only if it is imported here."""

import importlib

# In the order in which an error lists them.
MODULES = """
    __future__ abc argparse array ast base64 binascii bisect bout builtins cmath codecs collections contextlib
    contextvars copy csv dataclasses datetime decimal enum errno fractions functools gc graphlib gzip hashlib heapq
    importlib inspect io itertools json keyword logging marshal math numbers operator os pathlib pickle pprint queue
    random re reprlib secrets statistics string struct sys textwrap threading time timeit tomllib traceback types
    typing unicodedata uuid warnings weakref zlib
""".split()  # noqa: SIM905

# Parts of those that a script may name, and modules that they import only when a function needs them.
PARTS = """
    _ast_unparse _colorize _pylong _sha2 _strptime annotationlib bout.arena bout.baseball collections.abc copyreg
    difflib encodings.ascii encodings.cp1252 encodings.latin_1 encodings.raw_unicode_escape encodings.unicode_escape
    encodings.utf_16 encodings.utf_8_sig importlib.util linecache os.path shutil string.templatelib tokenize
""".split()  # noqa: SIM905


def preload() -> None:
    for name in MODULES + PARTS:
        importlib.import_module(name)


def missing(name: str) -> str:
    return (
        f"No module named {name!r}. A bot can import the .py files in its own folder, and these modules: "
        f"{', '.join(MODULES)}"
    )
