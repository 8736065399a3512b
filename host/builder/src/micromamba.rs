//! Gets micromamba, the one file that installs conda-forge's packages, for a user who does not have it.

use std::env::{self, consts};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::{Fetch, fingerprint};

const RELEASE: &str = "https://github.com/mamba-org/micromamba-releases/releases/download/2.9.0-0";
/// Names a copy of that release's folder.
const MIRROR: &str = "BOUT_MICROMAMBA_MIRROR";
const BY_HAND: &str = "put micromamba on PATH (https://mamba.readthedocs.io says how), and run this again";

/// The release's name for this platform, and the SHA-256 that it publishes for that file.
fn platform() -> Option<(&'static str, &'static str)> {
    Some(match (consts::OS, consts::ARCH) {
        ("linux", "x86_64") => ("linux-64", "366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3"),
        ("linux", "aarch64") => ("linux-aarch64", "9f93b974adcb4d166996af969b6cd371287d1a3e52733704727884d9b74cb7a7"),
        ("macos", "x86_64") => ("osx-64", "1e71054bb3ac9a076e21f7ec48acfef536f9b3f1408f371a942784bf5ef83d8a"),
        ("macos", "aarch64") => ("osx-arm64", "ec2a072f028e1a7cf20f3e2e74d5a8127cf5a5f27636375b5359811565f4e5be"),
        ("windows", "x86_64") => ("win-64", "a6d804394b2418991c4e29562853eaace2f2ce9d9da661a98e74e02e8dbb44b0"),
        _ => return None,
    })
}

/// Gives the program's path in `folder`.
pub fn download_once(folder: &Path, fetch: Fetch<'_>, announce: &dyn Fn(&str)) -> Result<PathBuf> {
    let path = folder.join(format!("micromamba{}", consts::EXE_SUFFIX));
    let (platform, sha256) =
        platform().with_context(|| format!("bout knows no micromamba for this system; {BY_HAND}"))?;
    if !std::fs::read(&path).is_ok_and(|kept| fingerprint::digest(&kept) == sha256) {
        let release = env::var(MIRROR).ok().filter(|mirror| !mirror.is_empty()).unwrap_or(RELEASE.into());
        let url = format!("{}/micromamba-{platform}", release.trim_end_matches('/'));
        announce(&format!("Downloading {url}"));
        let bytes = fetch(&url).map_err(|error| anyhow::anyhow!("cannot download {url} ({error:#}); {BY_HAND}"))?;
        ensure!(fingerprint::digest(&bytes) == sha256, "{url} does not have the expected SHA-256; {BY_HAND}");
        crate::files::write(&path, bytes)?;
    }
    #[cfg(unix)]
    std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .with_context(|| format!("cannot make {} executable", path.display()))?;
    Ok(path)
}
