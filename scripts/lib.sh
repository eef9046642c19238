# shellcheck shell=sh disable=SC2034
# What the scripts share: installing packages, and building. They run from the project's root.

build_packages="gcc libc6-dev make cmake libevent-dev libutf8proc-dev libsqlite3-dev libssl-dev
    libncurses-dev libwslay-dev libqrencode-dev libcsv-dev libjansson-dev libarchive-dev libseccomp-dev"
test_packages="libcmocka-dev openssl strace tmux python3 haproxy scdoc
    netcat-openbsd netcat-traditional ncat telnet ncurses-term g++ default-jdk-headless nodejs"
browser_packages="nodejs npm fonts-dejavu-core"
# Only CI installs these, as some start a service. Without them, a few tests are skipped.
ci_packages="chromium firefox-esr webkit2gtk-driver xvfb nginx-light openssh-server openssh-client iproute2"
lint_packages="git clang-format clang-tidy shellcheck black pyflakes3 mypy"

is_missing() {
    # These may have been installed some other way.
    case $1 in
    cmake | npm | python3 | chromium) ! command -v "$1" >/dev/null || return 1 ;;
    nodejs) ! command -v node >/dev/null || return 1 ;;
    esac
    [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null | head -n 1)" != installed ]
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Installs those of the named Debian packages that are missing. Elsewhere it only names them.
need() {
    if ! command -v apt-get >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*" >&2
        return 0
    fi
    missing=
    for package; do
        if is_missing "$package"; then missing="$missing $package"; fi
    done
    [ -n "$missing" ] || return 0
    if [ "$(id -u)" != 0 ] && ! command -v sudo >/dev/null; then
        echo "Some packages are missing. As root, run: apt-get install$missing" >&2
        return 1
    fi
    echo "Installing:$missing" >&2
    as_root apt-get update -qq >&2 || true # one broken source must not stop the rest
    # shellcheck disable=SC2086 # one word for each package
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing \
        </dev/null >/dev/null
}

# configure FOLDER [OPTION...]. Only errors are shown, so standard output stays the program's own.
configure() {
    folder=$1
    shift
    cmake -S . -B "$folder" --no-warn-unused-cli -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF "$@" >/dev/null
}

cores() {
    getconf _NPROCESSORS_ONLN
}

# build FOLDER [TARGET...]
build() {
    folder=$1
    shift
    echo "Building in $folder..." >&2
    cmake --build "$folder" --parallel "$(cores)" ${1:+--target} "$@" >&2
}

prepare_browser() {
    # shellcheck disable=SC2086 # one word for each package
    need $browser_packages || return 1
    # The shell has no windows to prepare, so it starts each test much sooner.
    need chromium-headless-shell || need chromium || return 1
    if [ -z "$(find tests/web/node_modules/.package-lock.json -newer tests/web/package-lock.json 2>/dev/null)" ]; then
        echo "Installing the packages of tests/web/package.json" >&2
        (cd tests/web && npm ci --ignore-scripts --silent)
    fi
}

# run_tests FOLDER [OPTION...]. Several tests mostly wait for a deadline, so more run than there are cores.
run_tests() {
    folder=$1
    shift
    (cd "$folder" && ctest --output-on-failure --parallel "$(($(cores) + 2))" "$@")
}
