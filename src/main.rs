fn main() -> std::process::ExitCode {
    hexreel::main()
}
