//! A trained model, and how it is stored.

mod blob;
mod taught;

pub use blob::ModelError;
pub(crate) use taught::{Taught, VIEWS as TAUGHT_VIEWS};

use crate::codebook::Codebook;
use crate::fusion::Fusion;
use crate::learned::{Network, Nuisance};
use crate::locate::Locator;
use crate::verify::Verifier;
use crate::{Error, Method, Result};
use blob::{Kind, Reader, Writer};
use serde::{Deserialize, Serialize};

const CLASSES: Kind = ("classes", 1);
const CODEBOOK: Kind = ("codebook", 1);
const VERIFIER: Kind = ("verifier", 1);
const NETWORK: Kind = ("network", 1);
const PARTNER: Kind = ("partner", 1);
const FUSION: Kind = ("fusion", 1);
const TAUGHT: Kind = ("taught", 1);
const LOCATOR: Kind = ("locator", 1);

/// Labels, with a codebook and its verifier, a network, or both.
#[derive(Clone, Debug)]
pub struct Model {
    pub(crate) classes: Classes,
    pub(crate) codebook: Option<Codebook>,
    pub(crate) verifier: Option<Verifier>,
    pub(crate) network: Option<Network>,
    /// A second network with the same outputs. Two seldom make the same mistake, least of all on odd input.
    pub(crate) partner: Option<Network>,
    pub(crate) fusion: Fusion,
    /// Present with the network.
    pub(crate) taught: Option<Taught>,
    pub(crate) locator: Option<Locator>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Classes {
    pub labels: Vec<String>,
    /// The labels from here on were taught later: the verifier and the network have no output for them.
    pub trained: usize,
    pub history: Vec<String>,
}

impl Model {
    /// Loads a model, or says whether it is corrupt or from a newer release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        const INCOMPLETE: ModelError = ModelError::Corrupt("a section is missing");
        let reader =
            Reader::open(bytes, &[CLASSES, CODEBOOK, VERIFIER, NETWORK, PARTNER, FUSION, TAUGHT, LOCATOR])?;
        let model = Self {
            classes: reader.take(CLASSES)?.ok_or(INCOMPLETE)?,
            codebook: reader.take(CODEBOOK)?,
            verifier: reader.take(VERIFIER)?,
            network: reader.take(NETWORK)?,
            partner: reader.take(PARTNER)?,
            fusion: reader.take(FUSION)?.ok_or(INCOMPLETE)?,
            taught: reader.take(TAUGHT)?,
            locator: reader.take(LOCATOR)?,
        };
        model.check().map_err(ModelError::Corrupt)?;
        Ok(model)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut writer = Writer::default();
        writer.put(CLASSES, Some(&self.classes));
        writer.put(CODEBOOK, self.codebook.as_ref());
        writer.put(VERIFIER, self.verifier.as_ref());
        writer.put(NETWORK, self.network.as_ref());
        writer.put(PARTNER, self.partner.as_ref());
        writer.put(FUSION, Some(&self.fusion));
        writer.put(TAUGHT, self.taught.as_ref());
        writer.put(LOCATOR, self.locator.as_ref());
        writer.finish()
    }

    /// Makes sure that the sections fit each other, so that classifying cannot panic.
    fn check(&self) -> Result<(), &'static str> {
        const MISFIT: &str = "its sections do not fit each other";
        let (labels, trained) = (self.labels().len(), self.classes.trained);
        let require = |holds: bool| if holds { Ok(()) } else { Err(MISFIT) };
        require((1..=labels).contains(&trained) && self.fusion.is_sound() && !self.methods().is_empty())?;
        require(
            self.codebook.as_ref().map(Codebook::descriptor)
                == self.verifier.as_ref().map(Verifier::descriptor),
        )?;
        self.codebook.iter().try_for_each(|codebook| codebook.check(labels))?;
        self.verifier.iter().try_for_each(|verifier| verifier.check(trained))?;
        self.locator.iter().try_for_each(|locator| locator.check(labels))?;
        let outputs = self.network.as_ref().map(Network::outputs);
        require(self.partner.as_ref().is_none_or(|partner| Some(partner.outputs()) == outputs))?;
        require(match (&self.network, &self.taught) {
            (Some(network), Some(taught)) => {
                network.outputs() >= trained + Nuisance::ALL.len() && taught.fits(network, labels)
            }
            (None, None) => true,
            _ => false,
        })
    }

    pub fn labels(&self) -> &[String] {
        &self.classes.labels
    }

    /// The methods that this model has, best first.
    pub fn methods(&self) -> &'static [Method] {
        match (&self.codebook, &self.network) {
            (Some(_), Some(_)) => &[Method::Fused, Method::Learned, Method::Codebook],
            (Some(_), None) => &[Method::Codebook],
            (None, Some(_)) => &[Method::Learned],
            (None, None) => &[],
        }
    }

    /// The method asked for if this model has it, or its best if none is asked for.
    pub fn method(&self, asked: Option<Method>) -> Result<Method> {
        let best = self.methods()[0];
        let asked = asked.unwrap_or(best);
        if self.methods().contains(&asked) { Ok(asked) } else { Err(Error::NoSuchMethod { asked, best }) }
    }

    /// What the model has seen: a sentence for each training or teaching behind it, oldest first.
    pub fn history(&self) -> &[String] {
        &self.classes.history
    }
}
