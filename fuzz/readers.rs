//! One target for all three readers. The start of an input says which it is for, so any real
//! file is a seed.
#![no_main]

use hexreel::harness::{fuzz_decision, fuzz_save, fuzz_scenario};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    if text.starts_with('{') {
        fuzz_save(bytes);
    } else if text.contains("format") {
        fuzz_scenario(&text);
    } else {
        fuzz_decision(&text);
    }
});
