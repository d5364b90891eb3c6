//! A player's own pictures and sounds, which take the place of the built-in ones.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use super::{Refusal, disk};

const MOST_BYTES: u64 = 64 << 20;

/// Each file, under its path within the folder in small letters.
static FILES: OnceLock<Vec<(String, PathBuf)>> = OnceLock::new();
static WARNINGS: Mutex<Vec<Refusal>> = Mutex::new(Vec::new());

/// Call once, before any art or sound is loaded. Files lie one folder down, as in `sounds/boost.ogg`, and `known` has
/// every such path without its extension.
pub fn use_folder(folder: &Path, known: &[String]) -> Result<(), Refusal> {
    let entries = |folder: &Path| -> Result<Vec<PathBuf>, Refusal> {
        let entries = folder.read_dir().map_err(|error| Refusal::new(folder, error))?;
        Ok(entries.flatten().map(|entry| entry.path()).collect())
    };
    let small = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut files = Vec::new();
    for kind in entries(folder)?.into_iter().filter(|kind| kind.is_dir()) {
        let inside = entries(&kind)?.into_iter().filter(|file| file.is_file());
        files.extend(inside.map(|file| (format!("{}/{}", small(&kind), small(&file)), file)));
    }
    for (name, path) in &files {
        let Some((stem, "png" | "ogg" | "mp3" | "wav")) = name.rsplit_once('.') else { continue };
        let nearest = known.iter().min_by_key(|known| strsim::levenshtein(known, stem));
        if let Some(nearest) = nearest.filter(|nearest| *nearest != stem && !stem.contains("/.")) {
            warn(Refusal::new(
                path,
                format!("the game has nothing of that name; the nearest is `{nearest}`"),
            ));
        }
    }
    FILES.get_or_init(|| files);
    Ok(())
}

/// The player's own version of an asset such as `sounds/boost`, if there is one. A file that `decode`
/// refuses becomes a warning, and the built-in asset serves.
pub fn load<T>(
    name: &str,
    extensions: &[&str],
    decode: impl FnOnce(Vec<u8>) -> Result<T, String>,
) -> Option<T> {
    let files = FILES.get()?;
    let find = |extension: &&str| files.iter().find(|file| file.0 == format!("{name}.{extension}"));
    let (_, path) = extensions.iter().find_map(find)?;
    let bytes = File::open(path).and_then(|file| disk::read_at_most(file, MOST_BYTES));
    bytes
        .map_err(|error| error.to_string())
        .and_then(decode)
        .map_err(|cause| warn(Refusal::new(path, cause)))
        .ok()
}

/// The files that could not be used, each once, after the first `skipped`.
pub fn warnings(skipped: usize) -> Vec<Refusal> {
    WARNINGS.lock().map(|warnings| warnings[skipped..].to_vec()).unwrap_or_default()
}

fn warn(refusal: Refusal) {
    if let Some(mut warnings) = WARNINGS.lock().ok().filter(|warnings| !warnings.contains(&refusal)) {
        warnings.push(refusal);
    }
}
