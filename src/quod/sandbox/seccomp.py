"""Limits which system calls this process may make, with a seccomp allow-list.

Landlock covers opening files. This covers the rest: sockets, new processes, signals, and changes
to a file's mode, owner or times.
"""

import ctypes
import errno
import os
import platform
import struct

_ARCHITECTURES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

# Numbers on x86-64 and on 64-bit Arm, which lacks some of the older calls.
# fmt: off
_NUMBERS: dict[str, tuple[int, int | None]] = {
    "read": (0, 63), "write": (1, 64), "close": (3, 57), "stat": (4, None), "fstat": (5, 80),
    "lstat": (6, None), "poll": (7, None), "lseek": (8, 62), "mmap": (9, 222),
    "mprotect": (10, 226), "munmap": (11, 215), "brk": (12, 214), "rt_sigaction": (13, 134),
    "rt_sigprocmask": (14, 135), "rt_sigreturn": (15, 139), "pread64": (17, 67),
    "pwrite64": (18, 68), "readv": (19, 65), "writev": (20, 66), "access": (21, None),
    "pipe": (22, None), "select": (23, None), "sched_yield": (24, 124), "mremap": (25, 216),
    "madvise": (28, 233), "dup": (32, 23), "dup2": (33, None), "nanosleep": (35, 101),
    "getitimer": (36, 102), "alarm": (37, None), "setitimer": (38, 103), "getpid": (39, 172),
    "exit": (60, 93), "uname": (63, 160), "fsync": (74, 82), "ftruncate": (77, 46),
    "getcwd": (79, 17), "chdir": (80, 49), "rename": (82, None), "mkdir": (83, None),
    "rmdir": (84, None), "unlink": (87, None), "readlink": (89, None),
    "gettimeofday": (96, 169), "getrlimit": (97, 163), "getrusage": (98, 165),
    "sysinfo": (99, 179), "times": (100, 153), "getuid": (102, 174), "getgid": (104, 176),
    "geteuid": (107, 175), "getegid": (108, 177), "getppid": (110, 173),
    "sigaltstack": (131, 132), "gettid": (186, 178), "time": (201, None), "futex": (202, 98),
    "sched_getaffinity": (204, 123), "getdents64": (217, 61), "restart_syscall": (219, 128),
    "clock_gettime": (228, 113), "clock_getres": (229, 114), "clock_nanosleep": (230, 115),
    "exit_group": (231, 94), "mkdirat": (258, 34), "newfstatat": (262, 79),
    "unlinkat": (263, 35), "renameat": (264, 38), "readlinkat": (267, 78),
    "faccessat": (269, 48), "pselect6": (270, 72), "ppoll": (271, 73),
    "set_robust_list": (273, 99), "dup3": (292, 24), "pipe2": (293, 59), "getcpu": (309, 168),
    "getrandom": (318, 278), "statx": (332, 291), "rseq": (334, 293), "faccessat2": (439, 439),
    # Allowed only with certain arguments:
    "ioctl": (16, 29), "clone": (56, 220), "kill": (62, 129), "fcntl": (72, 25),
    "tgkill": (234, 131), "openat": (257, 56), "prlimit64": (302, 261), "clone3": (435, 435),
}
# fmt: on

_LOAD, _AND, _IF_EQUAL, _IF_ANY, _RETURN = 0x20, 0x54, 0x15, 0x45, 0x06
_CLONE_THREAD = 0x10000
_HARMLESS_FCNTL = (0, 1, 2, 3, 4, 1030)  # duplicate, get and set flags; not "signal this owner"
_HARMLESS_IOCTL = (0x5401, 0x5421, 0x5450, 0x5451)  # isatty, non-blocking, close-on-exec


def _op(code: int, value: int, if_true: int = 0, if_false: int = 0) -> bytes:
    return struct.pack("HBBI", code, if_true, if_false, value)


_ALLOW = _op(_RETURN, 0x7FFF0000)
_KILL = _op(_RETURN, 0x80000000)
_DENY = _op(_RETURN, 0x50000 | errno.EPERM)
_MISSING = _op(_RETURN, 0x50000 | errno.ENOSYS)


def _argument(index: int, high_half: bool = False) -> bytes:
    return _op(_LOAD, 16 + 8 * index + 4 * high_half)


def _one_of(index: int, values: tuple[int, ...]) -> list[bytes]:
    tests = [op for value in values for op in (_op(_IF_EQUAL, value, 0, 1), _ALLOW)]
    return [_argument(index), *tests, _DENY]


def _conditions() -> dict[str, list[bytes]]:
    me = (os.getpid(),)
    deny_unless_zero = [_op(_IF_EQUAL, 0, 1, 0), _DENY]
    return {
        "clone": [_argument(0), _op(_IF_ANY, _CLONE_THREAD, 0, 1), _ALLOW, _DENY],
        # A filter cannot read clone3's flags. Told that it is missing, libc uses clone.
        "clone3": [_MISSING],
        "kill": _one_of(0, me),
        "tgkill": _one_of(0, me),
        "fcntl": _one_of(1, _HARMLESS_FCNTL),
        "ioctl": _one_of(1, _HARMLESS_IOCTL),
        "prlimit64": [
            *(_argument(2), *deny_unless_zero),
            *(_argument(2, high_half=True), *deny_unless_zero),
            *_one_of(0, (0,)),
        ],
        # Before ABI 3, Landlock lets a file that is opened for reading be truncated.
        "openat": [
            _argument(2),
            _op(_AND, os.O_TRUNC | os.O_ACCMODE),
            _op(_IF_EQUAL, os.O_TRUNC, 1, 0),
            _op(_IF_EQUAL, os.O_TRUNC | os.O_ACCMODE, 0, 1),
            _DENY,
            _ALLOW,
        ],
    }


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("operations", ctypes.c_char_p))


_libc = ctypes.CDLL(None, use_errno=True)
_GET_SECCOMP, _SET_SECCOMP, _FILTER = 21, 22, 2


def supported() -> bool:
    known = platform.machine() in _ARCHITECTURES and struct.calcsize("P") == 8
    return known and _libc.prctl(_GET_SECCOMP, 0, 0, 0, 0) >= 0


def restrict() -> None:
    column, architecture = _ARCHITECTURES[platform.machine()]
    conditions = _conditions()
    program = [_op(_LOAD, 4), _op(_IF_EQUAL, architecture, 1, 0), _KILL, _op(_LOAD, 0)]
    for name, numbers in _NUMBERS.items():
        if (number := numbers[column]) is not None:
            body = conditions.get(name, [_ALLOW])
            program += [_op(_IF_EQUAL, number, 0, len(body)), *body]
    program.append(_DENY)
    packed = _Program(len(program), b"".join(program))
    if _libc.prctl(_SET_SECCOMP, ctypes.c_ulong(_FILTER), ctypes.byref(packed), 0, 0) != 0:
        raise OSError(ctypes.get_errno(), "seccomp refused the filter")
