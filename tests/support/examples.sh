# shellcheck shell=bash disable=SC2154 # shell.sh, which comes first, sets $root
# What the tests of the packages share. Each runs its section of docs/packages.md in its empty folder.

# example_under HEADING: prints the section's shell commands, with the checkout's scripts by their whole paths.
example_under() {
    awk -v heading="## $1" -v root="$root" '
        /^## / {is_inside = $0 == heading}
        /^```/ {is_code = $0 == "```sh"; next}
        is_inside && is_code {sub(/^scripts\//, "\047" root "\047/scripts/"); print}' "$root/docs/packages.md" | grep .
}

# run_example HEADING
run_example() {
    example_under "$1" >example.sh
    bash -e example.sh >said 2>&1 || fail "$1: $(tail -n 40 said)"
}

# same_as_program PICTURE RENDER_ARGUMENT...
same_as_program() {
    expect 0 Saved render "${@:2}" -o wanted.png
    expect 0 identical diff "$1" wanted.png
}
