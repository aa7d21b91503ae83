//! Downloads the model once. A file gets its name only after its checksum has matched.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::time::Duration;

use almanac_domain::{Error, ErrorCode, Monitor, Progress, Result, Stage};
use reqwest::blocking::Client;
use sha2::{Digest, Sha256};

const REPOSITORY: &str = "Xenova/all-MiniLM-L6-v2";

pub(crate) struct ModelFile {
    pub name: &'static str,
    remote_folder: &'static str,
    bytes: u64,
    sha256: &'static str,
}

pub(crate) const TOKENIZER: ModelFile = ModelFile {
    name: "tokenizer.json",
    remote_folder: "",
    bytes: 711_661,
    sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
};
pub(crate) const WEIGHTS: ModelFile = ModelFile {
    name: "model_quantized.onnx",
    remote_folder: "onnx/",
    bytes: 22_972_370,
    sha256: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
};
const FILES: [ModelFile; 2] = [TOKENIZER, WEIGHTS];

impl ModelFile {
    fn is_sound_in(&self, folder: &Path) -> bool {
        fs::read(folder.join(self.name)).is_ok_and(|bytes| format!("{:x}", Sha256::digest(bytes)) == self.sha256)
    }
}

/// A quick look, by size alone.
pub fn is_present(folder: &Path) -> bool {
    FILES.iter().all(|file| fs::metadata(folder.join(file.name)).is_ok_and(|found| found.len() == file.bytes))
}

/// The files that are missing or fail their checksum.
pub fn damaged_files(folder: &Path) -> Vec<&'static str> {
    FILES.iter().filter(|file| !file.is_sound_in(folder)).map(|file| file.name).collect()
}

/// Fetches what `folder` lacks from `hub`, a server laid out like huggingface.co.
pub fn download(hub: &str, folder: &Path, monitor: &dyn Monitor) -> Result<()> {
    fs::create_dir_all(folder).map_err(|error| Error::io("create", folder, &error))?;
    let client = Client::builder().connect_timeout(Duration::from_secs(10)).timeout(Duration::from_secs(60)).build();
    let client = client.map_err(|error| unreachable(hub, &error))?;

    let mut progress =
        Progress { stage: Stage::Downloading, done: 0, total: FILES.iter().map(|file| file.bytes).sum() };
    for file in FILES.iter().filter(|file| !file.is_sound_in(folder)) {
        let url =
            format!("{}/{REPOSITORY}/resolve/main/{}{}", hub.trim_end_matches('/'), file.remote_folder, file.name);
        let response = client.get(url).send().and_then(|response| response.error_for_status());
        let mut body = response.map_err(|error| unreachable(hub, &error))?.take(file.bytes + 1);
        let mut bytes = Vec::new();
        while let read @ 1.. = (&mut body).take(1 << 18).read_to_end(&mut bytes).map_err(|e| unreachable(hub, &e))? {
            if monitor.is_cancelled() {
                return Err(Error::cancelled());
            }
            progress.done += read as u64;
            monitor.report(progress);
        }
        if format!("{:x}", Sha256::digest(&bytes)) != file.sha256 {
            let message = format!("{} from {hub} failed its checksum, and was discarded. Try again.", file.name);
            return Err(Error::new(ErrorCode::Embedding, message));
        }
        write_whole(folder, file.name, &bytes).map_err(|error| Error::io("write to", folder, &error))?;
    }
    Ok(())
}

fn write_whole(folder: &Path, name: &str, bytes: &[u8]) -> std::io::Result<()> {
    let mut partial = tempfile::NamedTempFile::new_in(folder)?;
    partial.write_all(bytes)?;
    partial.as_file().sync_all()?;
    partial.persist(folder.join(name))?;
    Ok(())
}

fn unreachable(hub: &str, error: &(dyn std::error::Error + 'static)) -> Error {
    let cause = std::iter::successors(Some(error), |error| error.source()).last().unwrap_or(error);
    Error::new(
        ErrorCode::Embedding,
        format!(
            "The embedding model could not be downloaded from {hub} ({cause}). Check the connection, or set \
             ALMANAC_EMBEDDING_DIR to a folder that holds the model."
        ),
    )
}
