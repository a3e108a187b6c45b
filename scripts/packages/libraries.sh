# shellcheck shell=bash
# What the bundle and the wheel share: finding the shared libraries to carry, and their licences.
# shellcheck disable=SC2154 # common.sh sets $root

# Prints the path of each shared library that some programs or libraries load. Each ends in its soname.
libraries_of() { ldd "$@" | awk '$2 == "=>" {print $3}' | sort -u; }

# Debian 12 lists a file under only one of /lib and /usr/lib.
package_of() {
    local path
    path=$(realpath "$1")
    { dpkg-query --search "$path" 2>/dev/null || dpkg-query --search "${path#/usr}"; } | sed 's/: .*//'
}

# collect_licences FOLDER MESON_FOLDER FILE...: Marbler's licence, those of the files and of the font
# that is built in, and a list of where each came from.
collect_licences() {
    local folder=$1 font file package
    font=$(meson introspect "$2" --buildoptions | jq -r '.[] | select(.name == "font").value')
    mkdir -p "$folder"
    cp "$root/LICENSE" "$folder/marbler.txt"
    cp -rL /usr/share/common-licenses "$folder/common-licenses"
    {
        echo "Each file below came from a package of $(sed -n 's/^PRETTY_NAME=//p' /etc/os-release), whose licence is in PACKAGE.txt."
        echo 'Where that refers to /usr/share/common-licenses, see common-licenses here.'
        echo "On that system, 'apt-get source SOURCE=VERSION' fetches its source."
        printf '\nFILE\tPACKAGE\tSOURCE=VERSION\n'
        for file in "$font" "${@:3}"; do
            package=$(package_of "$file")
            cp "/usr/share/doc/${package%:*}/copyright" "$folder/${package%:*}.txt"
            # shellcheck disable=SC2016 # dpkg-query fills these in
            dpkg-query --show --showformat "${file##*/}"'\t${Package}\t${source:Package}=${source:Version}\n' "$package"
        done
    } >"$folder/README.txt"
}
