import { words } from "../../syntax/words.ts";

const NAMES: ReadonlySet<string> =
  words(`_exit abort abs accept accept4 access alarm aligned_alloc alloca asctime asprintf
  assert atexit atof atoi atol atoll basename bcmp bcopy bind bsearch bzero calloc ceil chdir chmod chown chroot clearerr clock
  clock_gettime close closedir closelog connect cos creat ctime daemon dirfd dirname dlclose dlerror dlopen dlsym dprintf dup
  dup2 dup3 eventfd exit exp explicit_bzero fabs fchmod fchown fclose fcntl fdatasync fdopen feof ferror fflush ffs fgetc fgets
  fileno flock floor fmod fnmatch fopen fork fprintf fputc fputs fread free freeaddrinfo freeifaddrs freopen fscanf fseek fseeko
  fstat fsync ftell ftello ftruncate futimens fwrite gai_strerror getc getchar getdelim getline glob globfree htonl htons index
  ioctl isatty isfinite isinf isnan kill labs lchown link listen llabs log log10 log2 longjmp lseek lstat madvise malloc
  memalign mkdir mkdtemp mkfifo mkostemp mkstemp mktime mmap mprotect mremap munmap nanosleep ntohl ntohs open openat opendir
  openlog pause pclose perror pipe pipe2 poll popen pow pread preadv printf putc putchar putenv puts pwrite pwritev qsort qsort_r
  raise rand random read readdir readlink readv realloc reallocarray realpath recv recvfrom recvmsg regcomp regexec regfree
  remove rename rewind rindex rmdir round sbrk scandir scanf select send sendfile sendmsg sendto setenv setjmp setlocale setsid
  setsockopt setvbuf shutdown sigaction signal sin sleep snprintf socket socketpair sprintf sqrt srand sscanf stat stpcpy
  symlink sysconf syslog system time timegm tmpfile tolower toupper truncate umask uname ungetc unlink unsetenv usleep utime
  utimes vasprintf vfprintf vprintf vsnprintf vsprintf wait waitpid write writev`);

/** Those that come in families. */
const FAMILIES: RegExp = new RegExp(
  `^(?:${[
    "(?:pthread|sem|epoll|inotify|inet|posix|sched|shm)_[a-z_\\d]+",
    "mem(?:r?chr|cmp|p?cpy|mem|move|set)",
    "(?:str|wcs)(?:n?(?:case)?cmp|[nl]?(?:cat|cpy)|n?(?:dup|len)|r?chr(?:nul)?|c?spn|(?:case|n)?str|[fp]time|pbrk|sep|coll)",
    "str(?:error|tok)(?:_r)?|strto(?:[dfl]|u?ll?|[iu]max)|strsignal",
    "is(?:alnum|alpha|ascii|blank|cntrl|x?digit|graph|lower|print|punct|space|upper)",
    "(?:gm|local)time(?:_r)?|exec[lv][ep]?",
    "get(?:addrinfo|cwd|e?[gu]id|entropy|env|hostbyname|hostname|ifaddrs|nameinfo|opt(?:_long)?|pagesize|pass|peername|p?pid)",
    "get(?:pw(?:nam|uid)(?:_r)?|random|rlimit|rusage|sockname|sockopt|timeofday)",
  ].join("|")})$`,
);

/** Whether C's standard library or POSIX has a function of this name. */
export function isInCLibrary(name: string): boolean {
  return NAMES.has(name) || FAMILIES.test(name);
}
