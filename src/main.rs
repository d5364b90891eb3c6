fn main() -> std::process::ExitCode {
    paintkart::cli::main()
}
