# Runs `cargo test` for the recipe, shortens what it prints, and ends on the result:
# sh judge/test.sh [CRATE] [ARGUMENTS]

# To cargo, a crate's name would only be a word to look for in the names of tests.
if [ $# -gt 0 ] && [ -f "$1/Cargo.toml" ]; then
    package=$(sed -n 's/^name = "\(.*\)".*/\1/p' "$1/Cargo.toml" | head -n 1)
    shift
    set -- --package "$package" "$@"
fi

# Passing tests are named only if some were picked out, by a crate or by a word.
names_each=false
for argument; do
    case $argument in
        --list | --help | -h | --no-run) exec cargo test "$@" ;;
        [!-]*) names_each=true ;;
    esac
done

# The shell keeps only the last status of a pipe, so cargo's travels down it as a line.
{ cargo test "$@"; printf '\ncargo ended with %s\n' $?; } | {
    passed=0 failed=0 status=1 has_failure=false
    while IFS= read -r line; do
        case $line in
            'cargo ended with '*) status=${line##* } ;;
            'test result: '*)
                # As in "test result: ok. 9 passed; 0 failed; 1 ignored".
                set -- $line
                passed=$((passed + $4)) failed=$((failed + $6))
                [ $(($4 + $6)) -eq 0 ] || printf '%s\n' "$line"
                ;;
            'test '*' ... ok' | 'test '*' ... ignored'*) ! $names_each || printf '%s\n' "$line" ;;
            'running '*' test' | 'running '*' tests') ;;
            # Empty lines are kept only where they may be part of a failure's report.
            '') ! $has_failure || echo ;;
            *FAILED | failures:) has_failure=true && printf '%s\n' "$line" ;;
            *) printf '%s\n' "$line" ;;
        esac
    done

    if [ "$status" -ne 0 ]; then
        echo "FAILED: $failed failed, and $passed passed before cargo stopped."
    elif [ "$passed" -eq 0 ]; then
        echo "FAILED: no test ran. Give a crate's name, or a word from the name of a test."
        status=1
    else
        echo "ok: $passed passed."
    fi
    exit "$status"
}
