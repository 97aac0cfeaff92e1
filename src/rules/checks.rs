//! The one helper that every check of legality is written with.

pub fn require<Fault>(holds: bool, fault: Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault) }
}
