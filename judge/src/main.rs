fn main() -> std::process::ExitCode {
    judge::dispatch()
}
