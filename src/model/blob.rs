//! The file format: a signature, a format version, named sections with versions of their own, and a checksum.
//! Postcard does not describe itself, so any change to a stored type needs a new section version.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const SIGNATURE: &[u8] = b"shapevote\0";
const FORMAT: u8 = 1;

/// Why a model does not load.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    #[error("this is not a shapevote model")]
    NotAModel,
    #[error("the model was written by a newer shapevote; upgrade to open it")]
    Newer,
    #[error("the model is corrupt: {0}")]
    Corrupt(&'static str),
}

/// A section's name, and the version that this release writes.
pub(super) type Kind = (&'static str, u32);

#[derive(Serialize, Deserialize)]
struct Section<'a> {
    name: &'a str,
    version: u32,
    #[serde(with = "serde_bytes")]
    bytes: &'a [u8],
}

#[derive(Default)]
pub(super) struct Writer(Vec<(Kind, Vec<u8>)>);

impl Writer {
    pub fn put<T: Serialize>(&mut self, kind: Kind, value: Option<&T>) {
        self.0.extend(
            value.map(|value| (kind, postcard::to_allocvec(value).expect("writing to memory cannot fail"))),
        );
    }

    pub fn finish(self) -> Vec<u8> {
        let sections: Vec<Section> =
            self.0.iter().map(|&((name, version), ref bytes)| Section { name, version, bytes }).collect();
        let mut blob = postcard::to_extend(&sections, [SIGNATURE, &[FORMAT]].concat())
            .expect("writing to memory cannot fail");
        blob.extend(crc32fast::hash(&blob).to_le_bytes());
        blob
    }
}

pub(super) struct Reader<'a>(Vec<Section<'a>>);

impl<'a> Reader<'a> {
    /// A section that is not among `kinds` makes the model a newer one: opening it in part would lose data.
    pub fn open(blob: &'a [u8], kinds: &[Kind]) -> Result<Self, ModelError> {
        const DAMAGED: ModelError = ModelError::Corrupt("it is cut short or damaged");
        let (&format, rest) =
            blob.strip_prefix(SIGNATURE).ok_or(ModelError::NotAModel)?.split_first().ok_or(DAMAGED)?;
        if format > FORMAT {
            return Err(ModelError::Newer);
        }
        let (body, checksum) = rest.split_last_chunk().ok_or(DAMAGED)?;
        if crc32fast::hash(&blob[..blob.len() - checksum.len()]) != u32::from_le_bytes(*checksum) {
            return Err(DAMAGED);
        }
        let sections: Vec<Section> = postcard::from_bytes(body).map_err(|_| DAMAGED)?;
        if !sections.iter().all(|section| kinds.contains(&(section.name, section.version))) {
            return Err(ModelError::Newer);
        }
        Ok(Self(sections))
    }

    pub fn take<T: DeserializeOwned>(&self, (name, _): Kind) -> Result<Option<T>, ModelError> {
        let section = self.0.iter().find(|section| section.name == name);
        section
            .map(|section| postcard::from_bytes(section.bytes))
            .transpose()
            .map_err(|_| ModelError::Corrupt("a section does not parse"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KIND: Kind = ("numbers", 1);

    fn blob(kind: Kind) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.put(kind, Some(&vec![1u32, 300]));
        writer.finish()
    }

    #[test]
    fn every_cut_and_every_flipped_bit_is_refused() {
        let whole = blob(KIND);
        assert_eq!(
            Reader::open(&whole, &[KIND]).unwrap().take::<Vec<u32>>(KIND).unwrap(),
            Some(vec![1, 300])
        );
        for bit in 0..8 * whole.len() {
            let mut flipped = whole.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            assert!(Reader::open(&flipped, &[KIND]).is_err());
            assert!(Reader::open(&whole[..bit / 8], &[KIND]).is_err());
        }
    }

    #[test]
    fn newer_formats_versions_and_sections_say_so() {
        let mut newer_format = blob(KIND);
        newer_format[SIGNATURE.len()] += 1;
        for newer in [newer_format, blob(("numbers", 2)), blob(("letters", 1))] {
            assert!(matches!(Reader::open(&newer, &[KIND]), Err(ModelError::Newer)));
        }
    }
}
