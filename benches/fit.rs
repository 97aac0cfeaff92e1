//! The `fit` command, which measures and tunes the computer's weights.

fn main() -> std::process::ExitCode {
    hexreel::harness::fit()
}
