//! Chooses the origin and scale in which a shape's `f64` positions keep their precision as `f32`.

/// Far strays are pulled in to here, so that squared distances stay finite in `f32`.
const FARTHEST: f64 = 1e18;

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub min: [f64; 3],
    pub max: [f64; 3],
}

impl Bounds {
    pub const EMPTY: Self = Self { min: [f64::INFINITY; 3], max: [f64::NEG_INFINITY; 3] };

    #[inline(always)]
    pub fn include(&mut self, min: &[f64; 3], max: &[f64; 3]) {
        // Plain comparisons compile to one instruction each; `f64::min` also has to handle NaN.
        for axis in 0..3 {
            self.min[axis] = if min[axis] < self.min[axis] { min[axis] } else { self.min[axis] };
            self.max[axis] = if max[axis] > self.max[axis] { max[axis] } else { self.max[axis] };
        }
    }

    pub fn of(points: &[[f64; 3]]) -> Self {
        let mut bounds = Self::EMPTY;
        points.iter().for_each(|point| bounds.include(point, point));
        bounds
    }

    /// The bounds of points that need no change: all finite, and none a far stray.
    pub fn of_ordinary(points: &[[f32; 3]]) -> Option<Self> {
        // Four points fill three SIMD registers, with each axis in fixed lanes.
        let (groups, []) = points.as_flattened().as_chunks::<12>() else { return None };
        let (mut min, mut max, mut sum) = ([f32::INFINITY; 12], [f32::NEG_INFINITY; 12], [0.0; 12]);
        for group in groups {
            for lane in 0..12 {
                min[lane] = if min[lane] < group[lane] { min[lane] } else { group[lane] };
                max[lane] = if max[lane] > group[lane] { max[lane] } else { group[lane] };
                sum[lane] += group[lane].abs();
            }
        }
        let mut bounds = Self::EMPTY;
        for (min, max) in min.as_chunks::<3>().0.iter().zip(max.as_chunks::<3>().0) {
            bounds.include(&min.map(f64::from), &max.map(f64::from));
        }
        sum.iter().all(|&sum| f64::from(sum) < FARTHEST).then_some(bounds)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frame {
    pub origin: [f64; 3],
    pub scale: f64,
}

fn distance(a: &[f64; 3], b: &[f64; 3]) -> f64 {
    (0..3).map(|axis| (a[axis] - b[axis]).abs()).fold(0.0, f64::max)
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    // For a few dozen values, insertion is as fast as a sort and far less code in the browser.
    let mut sorted = Vec::with_capacity(32);
    values.for_each(|value| sorted.insert(sorted.partition_point(|&other| other < value), value));
    sorted.get(sorted.len().saturating_sub(1) / 2).copied()
}

fn fits_f32(size: f64) -> bool {
    (1e-7..1e8).contains(&size)
}

impl Frame {
    pub const IDENTITY: Self = Self { origin: [0.0; 3], scale: 1.0 };

    /// The frame follows from the bounds alone, and so not from the order of the points, unless strays
    /// stretch them so far that the bulk of the sample would lose its precision.
    pub fn choose(bounds: Bounds, sample: &[[f64; 3]]) -> Self {
        let middle = [0, 1, 2].map(|axis| bounds.min[axis] / 2.0 + bounds.max[axis] / 2.0);
        let whole = Self::around(middle, distance(&middle, &bounds.max));
        let centre = [0, 1, 2].map(|axis| median(sample.iter().map(|point| point[axis])).unwrap_or(0.0));
        match median(sample.iter().map(|point| distance(point, &centre)).filter(|&reach| reach > 0.0)) {
            Some(spread)
                if distance(&centre, &whole.origin) > 2048.0 * spread || !fits_f32(spread / whole.scale) =>
            {
                Self::around(centre, spread)
            }
            _ => whole,
        }
    }

    /// The origin is rounded coarsely, which makes it zero for most files.
    fn around(centre: [f64; 3], reach: f64) -> Self {
        const EXPONENT: u64 = 0x7FF << 52;
        if reach == 0.0 {
            return Self { origin: centre, scale: 1.0 };
        }
        let size = f64::from_bits(reach.clamp(1e-300, 1e300).to_bits() & EXPONENT);
        let origin = centre.map(|value| {
            let rounded = (value / (64.0 * size)).round() * (64.0 * size);
            // Adding zero turns -0 into 0.
            if rounded.is_finite() { rounded + 0.0 } else { value }
        });
        Self { origin, scale: if fits_f32(size / 16.0) && fits_f32(size) { 1.0 } else { size } }
    }

    #[inline(always)]
    pub fn local(&self, point: &[f64; 3]) -> [f32; 3] {
        let local = |axis: usize| (point[axis] - self.origin[axis]) * self.scale.recip();
        std::array::from_fn(|axis| local(axis).clamp(-FARTHEST, FARTHEST) as f32)
    }
}
