//! Seeded random numbers that are the same on every target.

use nalgebra::{Matrix3, Quaternion, UnitQuaternion, Vector3};

#[derive(Clone, Debug)]
pub struct Random(fastrand::Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// A generator for one of many parallel jobs, so that no result depends on the thread count.
    pub fn stream(seed: u64, job: usize) -> Self {
        Self::new(Self::new(seed).seed() ^ Self::new(!(job as u64)).seed())
    }

    pub fn seed(&mut self) -> u64 {
        self.0.u64(..)
    }

    /// Uniform in `0..1`.
    pub fn unit(&mut self) -> f32 {
        (self.0.u32(..) >> 8) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// Between two positive values, with every factor equally likely.
    pub fn log_between(&mut self, low: f32, high: f32) -> f32 {
        self.between(low.ln(), high.ln()).exp()
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// Uniform in `0..count`.
    pub fn index(&mut self, count: usize) -> usize {
        self.0.u32(..count as u32) as usize
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.index(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for i in 1..items.len() {
            items.swap(i, self.index(i + 1));
        }
    }

    /// Nearly standard normal: the sum of four uniform values, which needs no logarithm.
    pub fn normal(&mut self) -> f32 {
        let bits = self.seed();
        let sum: u64 = (0..4).map(|part| (bits >> (16 * part)) & 0xffff).sum();
        (sum as f32 / 65535.0 - 2.0) * 3f32.sqrt()
    }

    pub fn normal_vector(&mut self) -> Vector3<f32> {
        Vector3::from_fn(|_, _| self.normal())
    }

    /// Uniform in the cube from -1 to 1.
    pub fn in_cube(&mut self) -> Vector3<f32> {
        Vector3::from_fn(|_, _| self.between(-1.0, 1.0))
    }

    /// Uniform on the unit sphere.
    pub fn direction(&mut self) -> Vector3<f32> {
        loop {
            let candidate = self.in_cube();
            if (0.01..1.0).contains(&candidate.norm_squared()) {
                return candidate.normalize();
            }
        }
    }

    /// Uniform over all rotations.
    pub fn rotation(&mut self) -> Matrix3<f32> {
        let split = self.unit();
        let [(a, b), (c, d)] = [split, 1.0 - split].map(|share| {
            let (sin, cos) = self.between(0.0, std::f32::consts::TAU).sin_cos();
            (share.sqrt() * sin, share.sqrt() * cos)
        });
        UnitQuaternion::from_quaternion(Quaternion::new(a, b, c, d)).to_rotation_matrix().into_inner()
    }
}

/// Draws indices in proportion to their weights.
#[derive(Clone, Debug)]
pub struct Weights(Vec<f64>);

impl Weights {
    pub fn new<W: Into<f64>>(weights: impl Iterator<Item = W>) -> Self {
        let mut total = 0.0;
        let running = weights.map(|weight| {
            total += weight.into();
            total
        });
        Self(running.collect())
    }

    pub fn total(&self) -> f64 {
        self.0.last().copied().unwrap_or(0.0)
    }

    pub fn draw(&self, random: &mut Random) -> usize {
        let target = self.total() * (random.seed() >> 11) as f64 / (1u64 << 53) as f64;
        self.0.partition_point(|&sum| sum <= target).min(self.0.len() - 1)
    }
}
