"""The objects of libraries that a test may give to a student's code, and the names that the code may use on them.

Each use runs in the trusted process. So a method is listed only if it cannot look into its arguments or run code that
they name. That is why `format` and `format_map` are missing: a template can read any attribute of an argument.
"""

_STREAM = """close closed flush isatty read read1 readable readall readinto readline readlines peek seek seekable tell
truncate writable write writelines getvalue name mode encoding errors newlines line_buffering buffer raw"""
_MAPPING = "get keys values items pop popitem clear update setdefault copy"
_SEQUENCE = "index count insert append clear reverse extend pop remove copy sort"
_SET = "isdisjoint add discard remove pop clear"
_TEXT = """capitalize casefold center count encode endswith expandtabs find index isalnum isalpha isascii isdecimal
isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join ljust lower lstrip partition
removeprefix removesuffix replace rfind rindex rjust rpartition rsplit rstrip split splitlines startswith strip swapcase
title translate upper zfill"""
_QUEUE = "put get put_nowait get_nowait empty full qsize task_done join maxsize queue"
_RANDOM = """seed getstate setstate random getrandbits randbytes randrange randint choice choices sample shuffle uniform
triangular gauss normalvariate lognormvariate expovariate vonmisesvariate gammavariate betavariate paretovariate
weibullvariate binomialvariate"""
_NUMPY_RANDOM = """beta binomial bytes chisquare choice dirichlet exponential f gamma geometric gumbel hypergeometric
laplace logistic lognormal logseries multinomial multivariate_normal negative_binomial noncentral_chisquare noncentral_f
normal pareto permutation poisson power random rayleigh shuffle standard_cauchy standard_exponential standard_gamma
standard_normal standard_t triangular uniform vonmises wald weibull zipf"""

_LISTED = {
    """_io.StringIO _io.BytesIO _io.FileIO _io.TextIOWrapper _io.BufferedReader _io.BufferedWriter _io.BufferedRandom
    _io._IOBase _io._RawIOBase _io._TextIOBase _io._BufferedIOBase io.IOBase io.RawIOBase io.TextIOBase
    io.BufferedIOBase tempfile._TemporaryFileWrapper tempfile.SpooledTemporaryFile""": _STREAM,
    "collections.abc.Mapping collections.abc.MutableMapping": _MAPPING,
    "collections.abc.Sequence collections.abc.MutableSequence": _SEQUENCE,
    "collections.abc.Set collections.abc.MutableSet collections.abc.KeysView collections.abc.ItemsView": _SET,
    "collections.abc.Generator": "send throw close",
    """collections.abc.ValuesView collections.abc.MappingView collections.abc.Collection collections.abc.Container
    collections.abc.Iterable collections.abc.Iterator collections.abc.Reversible collections.abc.Sized
    collections.abc.Callable collections.abc.Hashable types.SimpleNamespace argparse.Namespace""": "",
    "collections.UserDict": f"{_MAPPING} data",
    "collections.ChainMap": f"{_MAPPING} maps new_child parents",
    "collections.UserList": f"{_SEQUENCE} data",
    "collections.UserString": f"{_TEXT} data",
    "array.array": f"{_SEQUENCE} typecode itemsize byteswap tolist fromlist tobytes frombytes tounicode fromunicode",
    "queue.Queue queue.LifoQueue queue.PriorityQueue _queue.SimpleQueue": _QUEUE,
    "_csv.reader _csv.writer csv.DictReader csv.DictWriter": "line_num fieldnames writeheader writerow writerows",
    "random.Random random.SystemRandom _random.Random": _RANDOM,
    "numpy.random._generator.Generator": f"{_NUMPY_RANDOM} integers permuted multivariate_hypergeometric spawn",
    "numpy.random.mtrand.RandomState": f"{_NUMPY_RANDOM} rand randint randn random_sample seed get_state set_state",
    "re.Match": "group groups groupdict start end span expand pos endpos lastindex lastgroup re string regs",
    "string.Template": "substitute safe_substitute template is_valid get_identifiers",
    "enum.Enum": "name value",
    "asyncio.queues.Queue asyncio.queues.LifoQueue asyncio.queues.PriorityQueue": _QUEUE,
    "asyncio.locks.Event": "is_set set clear wait",
    "asyncio.locks.Lock asyncio.locks.Semaphore asyncio.locks.BoundedSemaphore": "acquire release locked",
    "_asyncio.Future _asyncio.Task": "result exception done cancel cancelled set_result set_exception",
    "threading.Event": "is_set set clear wait",
    "_thread.lock _thread.RLock": "acquire release locked",
}
_NAMES = {kind: frozenset(names.split()) for kinds, names in _LISTED.items() for kind in kinds.split()}
_NAMESPACES = ("types.SimpleNamespace", "argparse.Namespace")


def _full_name(kind: type) -> str:
    return f"{kind.__module__}.{kind.__name__}"


def is_listed(kind: type) -> bool:
    return _full_name(kind) in _NAMES


def is_namespace(kind: type) -> bool:
    """Whether its attributes are only those that the test gave it."""
    return any(_full_name(base) in _NAMESPACES for base in kind.__mro__)


def allows(kind: type, name: str) -> bool:
    return any(name in _NAMES.get(_full_name(base), ()) for base in kind.__mro__)
