//! Stamps the build with the sources that shape the planning indexes, so that no other build's are read.

use std::hash::{DefaultHasher, Hasher};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut hasher = DefaultHasher::new();
    for folder in
        ["../domain/src", "../text/src", "../forecast/src", "../plan/src", "../sentences/src", "src/planning/codec"]
    {
        println!("cargo::rerun-if-changed={folder}");
        for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                hasher.write(&std::fs::read(entry.path())?);
            }
        }
    }
    println!("cargo::rustc-env=PLANNING_BUILD={:016x}", hasher.finish());
    Ok(())
}
