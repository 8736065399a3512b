//! What a ladder signs: receipts, removals, and a season's closing. `docs/ladder-api.md` gives the bytes.

use anyhow::{Context, Result, anyhow, bail};
use bout_core::{Digest, Preimage, text};
use bout_league::{Layout, Removed};
use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::SeasonTerms;

// A release that raises a format must go on reading every lower one.
const RECEIPT_FORMAT: u64 = 1;
const REMOVAL_FORMAT: u64 = 2;
const DOWNLOAD_FORMAT: u64 = 2;

/// An entry in the order of entry, whether it was removed or not.
#[derive(Clone, Copy)]
pub struct Link<'a> {
    /// Its position in that order, from 1.
    pub number: u32,
    pub name: &'a str,
    pub sha256: Digest,
    /// The chain of all entries up to and including this one.
    pub chain: Digest,
}

/// The ladder's signed statement that an entry is in a season, after exactly the entries that `chain` covers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Receipt {
    pub format: u64,
    pub season: u32,
    pub commitment: Digest,
    pub key: Digest,
    /// In the order of entry, from 1.
    pub entry: u32,
    pub name: String,
    pub sha256: Digest,
    pub chain: Digest,
    pub signature: String,
}

/// The ladder's signed statement that a season ended with these entries and results. It is a download's `season.json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Closing {
    pub format: u64,
    pub season: u32,
    pub commitment: Digest,
    pub key: Digest,
    pub seed: String,
    pub entries: u32,
    pub chain: Digest,
    /// The league's hash.
    pub hash: Digest,
    pub signature: String,
}

/// The ladder's signed statement that the organiser took an entry out of a season, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Removal {
    pub format: u64,
    pub season: u32,
    pub commitment: Digest,
    pub key: Digest,
    pub entry: u32,
    pub name: String,
    pub sha256: Digest,
    pub reason: String,
    pub signature: String,
}

/// All of a download's `season.json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeasonFile {
    #[serde(flatten)]
    pub closing: Closing,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub removals: Vec<Removal>,
}

/// A closing's chain goes on from the last entry through each removal, so its signature covers those too.
pub(crate) fn chain_removals(chain: Digest, removed: &[Removed]) -> Digest {
    removed.iter().fold(chain, |chain, removed| {
        Preimage::new("bout removed").digest(chain).u32(removed.entry).text(&removed.reason).finish()
    })
}

/// The format of a season's download: the lowest that can express it.
pub(crate) fn download_format(removed: &[Removed], layout: &Layout) -> u64 {
    if removed.is_empty() && layout.is_default() { 1 } else { DOWNLOAD_FORMAT }
}

/// The chain after one more entry. Before the first it is the season's commitment.
pub fn extend_chain(chain: Digest, name: &str, sha256: Digest) -> Digest {
    Preimage::new("bout entry").digest(chain).text(name).digest(sha256).finish()
}

impl Receipt {
    pub fn new(terms: &SeasonTerms, link: Link<'_>, key: &SigningKey) -> Self {
        let unsigned = Self {
            format: RECEIPT_FORMAT,
            season: terms.season,
            commitment: terms.commitment(),
            key: terms.key,
            entry: link.number,
            name: link.name.into(),
            sha256: link.sha256,
            chain: link.chain,
            signature: String::new(),
        };
        Self { signature: sign(key, unsigned.message()), ..unsigned }
    }

    /// From a receipt's file, or from the whole answer that it came in.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let read = || {
            let json = parse_json(bytes)?;
            from_json(json.get("receipt").unwrap_or(&json), RECEIPT_FORMAT)
        };
        read().context("it can't be read as a receipt, such as `bout submit` saves")
    }

    pub fn is_signed(&self) -> bool {
        is_signed(self.key, self.message(), &self.signature)
    }

    fn message(&self) -> Digest {
        let mut preimage = Preimage::new("bout receipt");
        preimage.u32(self.season).digest(self.commitment).digest(self.key);
        preimage.u32(self.entry).text(&self.name).digest(self.sha256).digest(self.chain).finish()
    }
}

impl Removal {
    pub fn new(terms: &SeasonTerms, removed: Removed, key: &SigningKey) -> Self {
        let Removed { entry, name, sha256, reason } = removed;
        let unsigned = Self {
            format: REMOVAL_FORMAT,
            season: terms.season,
            commitment: terms.commitment(),
            key: terms.key,
            entry,
            name,
            sha256,
            reason,
            signature: String::new(),
        };
        Self { signature: sign(key, unsigned.message()), ..unsigned }
    }

    /// False for a house bot.
    pub fn is_of_a_team(&self) -> bool {
        bout_league::team_and_version(&self.name).is_some()
    }

    pub fn removed(&self) -> Removed {
        Removed { entry: self.entry, name: self.name.clone(), sha256: self.sha256, reason: self.reason.clone() }
    }

    pub fn is_signed(&self) -> bool {
        is_signed(self.key, self.message(), &self.signature)
    }

    fn message(&self) -> Digest {
        let mut preimage = Preimage::new("bout removal");
        preimage.u32(self.season).digest(self.commitment).digest(self.key);
        preimage.u32(self.entry).text(&self.name).digest(self.sha256).text(&self.reason).finish()
    }
}

impl SeasonFile {
    /// `last` is the season's last entry, if it has any. `hash` is the league's.
    pub fn new(
        terms: &SeasonTerms,
        seed: &str,
        last: Option<Link<'_>>,
        removals: &[Removal],
        hash: Digest,
        key: &SigningKey,
    ) -> Self {
        let removed: Vec<_> = removals.iter().map(Removal::removed).collect();
        let unsigned = Closing {
            format: download_format(&removed, &terms.layout),
            season: terms.season,
            commitment: terms.commitment(),
            key: terms.key,
            seed: seed.into(),
            entries: last.map_or(0, |last| last.number),
            chain: chain_removals(last.map_or(terms.commitment(), |last| last.chain), &removed),
            hash,
            signature: String::new(),
        };
        let closing = Closing { signature: sign(key, unsigned.message()), ..unsigned };
        Self { closing, removals: removals.to_vec() }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self> {
        parse_json(bytes).and_then(|json| from_json(&json, DOWNLOAD_FORMAT)).context(Closing::FILE)
    }
}

impl Closing {
    pub const FILE: &str = "season.json";

    pub(crate) fn is_signed(&self) -> bool {
        is_signed(self.key, self.message(), &self.signature)
    }

    fn message(&self) -> Digest {
        let mut preimage = Preimage::new("bout closing");
        preimage.u32(self.season).digest(self.commitment).digest(self.key);
        preimage.u32(self.entries).digest(self.chain).digest(self.hash).finish()
    }
}

fn parse_json(bytes: &[u8]) -> Result<Value> {
    serde_json::from_str(&text::decode(bytes).map_err(|cause| anyhow!(cause))?).context("it is not JSON")
}

fn from_json<T: DeserializeOwned>(json: &Value, latest: u64) -> Result<T> {
    match json["format"].as_u64() {
        Some(format) if format > latest => {
            bail!("it has format {format}, and this release reads up to {latest}; use a newer bout")
        }
        Some(1..) => Ok(T::deserialize(json)?),
        _ => bail!("it has no valid format number"),
    }
}

fn sign(key: &SigningKey, message: Digest) -> String {
    hex::encode(key.sign(&message.0).to_bytes())
}

fn is_signed(key: Digest, message: Digest, signature: &str) -> bool {
    let signature = hex::decode(signature).ok().and_then(|bytes| Signature::from_slice(&bytes).ok());
    let both = VerifyingKey::from_bytes(&key.0).ok().zip(signature);
    both.is_some_and(|(key, signature)| key.verify_strict(&message.0, &signature).is_ok())
}
