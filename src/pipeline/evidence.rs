//! Running the branches on one cloud, and weighing what they find.

use super::viewer::Viewer;
use super::{Request, Sighting};
use crate::codebook::Ballot;
use crate::descriptor::Features;
use crate::fusion::{Opinion, Opinions, Verdict};
use crate::geometry::{CLOUD_POINTS, Cloud, Position, Surface};
use crate::math::argmax;
use crate::verify::{Merge, merge};
use crate::{Model, Observer, Result, Stage};

/// What each branch that was asked makes of a cloud.
pub(crate) struct Evidence {
    pub cloud: Cloud,
    pub voting: Option<Voting>,
    pub sighting: Option<Sighting>,
    /// What was taken from around the object before any of this.
    pub surroundings: super::Surroundings,
}

pub(crate) struct Voting {
    pub surface: Surface,
    pub features: Features,
    pub ballot: Ballot,
    /// The verifier's probability of each class.
    pub global: Option<Vec<f32>>,
}

impl Voting {
    /// The likeliest class, if the verifier has nothing against it.
    fn agreed_class(&self) -> Option<usize> {
        Some(argmax(&self.ballot.scores))
            .filter(|&class| self.global.as_deref().is_none_or(|global| argmax(global) == class))
    }
}

impl Model {
    /// `pool` is a shuffled sample of one object.
    pub(crate) fn examine(
        &self,
        pool: &[Position],
        request: &Request,
        observer: Observer,
    ) -> Result<Evidence> {
        let cloud = Cloud::new(&pool[..pool.len().min(CLOUD_POINTS)])?;
        let viewer = self.viewer(&cloud, pool, request);
        let look = || viewer.as_ref().map(Viewer::first_looks);
        let (voting, looks) = if request.codebook && !request.in_turn {
            // Entering the thread pool once, and not for every stage, saves waking it each time. The observer stays here.
            observer.begin(Stage::Describe)?;
            let (voting, looks) = rayon::join(|| self.vote(&cloud, pool, request, Observer::NONE), look);
            (voting?, looks)
        } else {
            let voting = self.vote(&cloud, pool, request, observer)?;
            if request.network {
                observer.begin(Stage::Network)?;
            }
            (voting, look())
        };
        let seconded = voting.as_ref().and_then(Voting::agreed_class);
        let sighting = viewer.zip(looks).map(|(viewer, looks)| viewer.settle(looks, seconded));
        Ok(Evidence { cloud, voting, sighting, surroundings: Default::default() })
    }

    /// Asks the network alone.
    pub(crate) fn sight(&self, cloud: &Cloud, pool: &[Position], request: &Request) -> Option<Sighting> {
        self.viewer(cloud, pool, request).map(|viewer| viewer.settle(viewer.first_looks(), None))
    }

    fn viewer<'a>(
        &'a self,
        cloud: &'a Cloud,
        pool: &'a [Position],
        request: &'a Request,
    ) -> Option<Viewer<'a>> {
        let network = self.network.as_ref().filter(|_| request.network)?;
        Some(Viewer {
            network,
            partner: self.partner.as_ref(),
            classes: self.classes.trained,
            cloud,
            pool,
            request,
        })
    }

    pub(crate) fn vote(
        &self,
        cloud: &Cloud,
        pool: &[Position],
        request: &Request,
        observer: Observer,
    ) -> Result<Option<Voting>> {
        let Some(codebook) = self.codebook.as_ref().filter(|_| request.codebook) else { return Ok(None) };
        observer.begin(Stage::Normals)?;
        // Descriptors match best between clouds of the same density.
        let surface = Surface::new(
            &cloud.extended(pool.get(CLOUD_POINTS..codebook.points().min(pool.len())).unwrap_or_default()),
        );
        observer.begin(Stage::Describe)?;
        let features = Features::describe(&surface, codebook.descriptor());
        observer.begin(Stage::Vote)?;
        let verifier = self.verifier.as_ref().filter(|_| request.verifier);
        let vote = || codebook.vote(&features, request.selection);
        let verify = || verifier.map(|verifier| verifier.probabilities(&features));
        let (ballot, global) = if request.in_turn && verifier.is_some() {
            let ballot = vote();
            observer.begin(Stage::Verify)?;
            (ballot, verify())
        } else {
            rayon::join(vote, verify)
        };
        Ok(Some(Voting { surface, features, ballot, global }))
    }

    /// A probability for each label, and the confidence in the likeliest.
    pub(crate) fn judge(&self, evidence: &Evidence, request: &Request) -> Verdict {
        let mut verdict = self.fusion.judge(&evidence.opinions(request));
        // A lone class always wins, so only the verifier's distance threshold can cast doubt on it.
        if let Some(&[within_threshold]) =
            evidence.voting.as_ref().and_then(|voting| voting.global.as_deref())
        {
            verdict.confidence = verdict.confidence.min(within_threshold);
        }
        verdict.probabilities.resize(self.labels().len(), 0.0);
        if let Some((taught, sighting)) =
            self.taught.as_ref().filter(|taught| !taught.is_empty()).zip(evidence.sighting.as_ref())
        {
            let votes = evidence.voting.as_ref().map(|voting| voting.ballot.scores.as_slice());
            verdict.confidence =
                taught.claim(&sighting.embedding, votes, &mut verdict.probabilities, verdict.confidence);
        }
        verdict
    }
}

impl Evidence {
    pub fn opinions(&self, request: &Request) -> Opinions {
        let network = self
            .sighting
            .as_ref()
            .map(|sighting| Opinion::new(sighting.class_logits(), sighting.known().ln()));
        let Some(Voting { ballot, global, .. }) = &self.voting else { return [network, None, None] };
        // With the network, taught classes get their share afterwards. Without it, their votes count here.
        let scores =
            &ballot.scores[..network.as_ref().map_or(ballot.scores.len(), |network| network.logs.len())];
        let local = |scores: &[f32]| Some(Opinion::new(scores, -ballot.mean_distance.max(1e-3).ln()));
        match global {
            None => [network, local(scores), None],
            Some(global) if request.merge != Merge::Product => {
                [network, local(&merge(request.merge, scores, global)), None]
            }
            Some(global) => {
                let mut logs: Vec<f32> =
                    global.iter().map(|probability| probability.max(1e-6).ln()).collect();
                // The verifier cannot object to a class that it has never heard of.
                let top = logs[argmax(&logs)];
                logs.resize(scores.len(), top);
                [network, local(scores), Some(Opinion::new(&logs, top))]
            }
        }
    }
}
