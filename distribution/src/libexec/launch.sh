# Finds Java and starts the ledger in it. Sourced by a checkout's ./ledger and by the package's bin/ledger.

fail() {
    printf 'ledger: %s\n' "$1" >&2
    exit 2
}

# Java decodes arguments and file names by the locale, and garbles what is not ASCII under any other.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-}}} in
    *[Uu][Tt][Ff]-8* | *[Uu][Tt][Ff]8*) ;;
    *) export LC_ALL=C.UTF-8 ;;
esac

# Sets java, java_home and java_version.
find_java() {
    needed='Install JDK 17 or later, or set JAVA_HOME to one.'
    if [ -n "${JAVA_HOME:-}" ]; then
        java=$JAVA_HOME/bin/java
        [ -x "$java" ] || fail "JAVA_HOME is $JAVA_HOME, which has no bin/java. $needed"
    else
        java=$(command -v java) || fail "There is no java on the PATH. $needed"
    fi
    java_home=$(readlink -f "$java")
    java_home=${java_home%/bin/java}
    # The release file saves starting a JVM only to ask. Shims and stubs have none.
    if [ -r "$java_home/release" ]; then
        java_version=$(sed -n 's/^JAVA_VERSION="\(1\.\)\{0,1\}\([0-9]*\).*/\2/p' "$java_home/release")
    else
        java_version=$("$java" -version 2>&1 | sed -n 's/.* version "\(1\.\)\{0,1\}\([0-9]*\).*/\2/p')
    fi
    [ "${java_version:-0}" -ge 17 ] || fail "$java is Java ${java_version:-of no known version}. $needed"
}

# Sets flags for a subcommand. A collector or a heap that the user chose, by whichever variable, is left alone.
choose_flags() {
    collector=-XX:+UseSerialGC
    heap=
    # With its usual inlining, the optimising compiler takes three times as long here, for code that is hardly faster.
    flags='-XX:FreqInlineSize=100 -XX:InlineSmallCode=1000 -XX:MaxInlineLevel=9'
    case $1 in
        up | demo | serve)
            collector=-XX:+UseParallelGC
            heap='-Xms512m -Xmx1g'
            [ "$1" != serve ] || heap='-Xms2g -Xmx2g'
            flags="$flags -XX:+ExitOnOutOfMemoryError"
            # Open matches lie all over the heap, so most reads of them miss the page tables' cache too.
            if grep -qsF '[madvise]' /sys/kernel/mm/transparent_hugepage/enabled; then
                flags="$flags -XX:+UseTransparentHugePages"
            fi
            ;;
        # An import keeps little of what it reads, and the JVM would size its first heap by the machine's memory.
        import) heap=-Xms64m ;;
        run | send | verify | audit | suspects | what-if | report | export | sql | rebuild | view) ;;
        # The rest are over before the optimising compiler would pay.
        *) flags=-XX:TieredStopAtLevel=1 ;;
    esac
    chosen="${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${JAVA_OPTS:-} ${LEDGER_OPTS:-}"
    case $chosen in *-XX:+UseG1GC* | *-XX:+UseZGC* | *-XX:+UseShenandoahGC* | *-XX:+UseSerialGC* | *-XX:+UseParallelGC*) collector= ;; esac
    case $chosen in *-Xm[sx]* | *HeapSize=* | *-XX:MaxRAM*) heap= ;; esac

    # Standard output is for results, and the JVM would put its own warnings there.
    flags="$flags $collector $heap -Xlog:disable -Xlog:all=warning,cds*=off:stderr -Dfile.encoding=UTF-8"
    # RocksDB, DuckDB and the compression codecs are native code, which later JDKs warn of.
    [ "$java_version" -lt 24 ] || flags="$flags --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow"
    [ ! -t 2 ] || flags="$flags -Deffectledger.interactive=true"
    flags="$flags ${JAVA_OPTS:-} ${LEDGER_OPTS:-}"
}

# archive_classes LIB: sets archive to the everyday commands' classes, ready to be mapped, for these jars and this Java.
# It is made on first use. Where that cannot be done it is empty or absent, and commands only start more slowly.
archive_classes() {
    archive=$1/classes-$({ echo "$java_home $java_version"; ls -ln "$java_home/release" "$1"/*.jar; } 2>/dev/null | cksum | tr ' ' -).jsa
    if [ ! -e "$archive" ] && [ -w "$1" ]; then
        (
            unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS
            "$java" -XX:ArchiveClassesAtExit="$archive.$$" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
                -cp "$1/*" effectledger.cli.ClassArchiveRun || rm -f "$archive.$$"
            touch "$archive.$$" && mv -f "$archive.$$" "$archive"
        ) </dev/null >/dev/null 2>&1 || :
    fi
}

# launch LIB ARGUMENT...: becomes the JVM, so that signals reach it.
launch() {
    class_path="$1/*"
    archive=
    [ "${2:-}" = serve ] || archive_classes "$1"
    shift
    if [ -n "${LEDGER_PLUGINS:-}" ]; then
        [ -d "$LEDGER_PLUGINS" ] || fail "LEDGER_PLUGINS is $LEDGER_PLUGINS, which is not a folder. Set it to a folder of jars."
        class_path="$class_path:$LEDGER_PLUGINS/*"
    fi
    choose_flags "${1:-}"
    set -f
    # shellcheck disable=SC2086 # The flags are words.
    set -- $flags -cp "$class_path" effectledger.cli.Ledger "$@"
    [ ! -s "$archive" ] || set -- -XX:SharedArchiveFile="$archive" "$@"
    exec "$java" "$@"
}
