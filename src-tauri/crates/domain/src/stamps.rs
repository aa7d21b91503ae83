//! Ids, fingerprints and times. The app makes them, so that no statement depends on a database's own.

use sha2::{Digest, Sha256};

/// A random id, short enough to type.
pub fn new_id() -> String {
    // A version 4 UUID ends in 62 random bits.
    format!("{:014x}", uuid::Uuid::new_v4().as_u64_pair().1 & 0xff_ffff_ffff_ffff)
}

/// A hash that is the same on every machine and in every release. It is stored, so it must never change.
pub fn fingerprint<Part: AsRef<[u8]>>(parts: impl IntoIterator<Item = Part>) -> u64 {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize().iter().take(8).fold(0, |hash, byte| hash << 8 | u64::from(*byte))
}

/// The time in RFC 3339, in UTC and of fixed width, so that text order is time order.
pub fn now() -> String {
    format!("{:.6}", jiff::Timestamp::now())
}

/// Today's date where the planner is.
pub fn today() -> String {
    jiff::ZonedDateTime::now().date().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fingerprint_is_the_start_of_the_sha256_of_its_length_prefixed_parts() {
        assert_eq!(fingerprint::<&str>([]), 0xe3b0_c442_98fc_1c14);
        assert_ne!(fingerprint(["ab", "c"]), fingerprint(["a", "bc"]));
    }
}
