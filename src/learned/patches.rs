//! What the default network sees: small patches of surface, described in the shape's own frame.

use super::input::Input;
use super::shape_frame::{aligned_axes, order_axes};
use crate::geometry::{Columns, Point, bounds, centroid, covariance};
use crate::math::{Matrix, Random};
use nalgebra::Matrix3;

pub const PATCHES: usize = 128;
pub const PATCH_POINTS: usize = 16;
/// The first patches stand for regions, once each has pooled its neighbours.
pub const REGIONS: usize = 32;
pub const NEIGHBOURS: usize = 8;
pub const POINT_FEATURES: usize = 4;
pub const PATCH_FEATURES: usize = 32;

struct Patch {
    center: Point,
    radius: f32,
    /// From the centre, in patch radii.
    offsets: [Point; PATCH_POINTS],
    /// The covariance, with a trace of 1.
    extent: Matrix3<f32>,
    /// Its adjugate, with a trace of 1: on a plane, the normal times itself, with no sign to choose.
    normal: Matrix3<f32>,
    /// 0 on a line, 1 in a ball.
    breadth: f32,
    /// 0 on a plane, 1 in a ball.
    thickness: f32,
}

impl Patch {
    fn new(points: &[Point], members: &[u32], center: Point) -> Self {
        let offsets: [Point; PATCH_POINTS] = std::array::from_fn(|i| points[members[i] as usize] - center);
        let radius = offsets[PATCH_POINTS - 1].norm().max(1e-3);
        let offsets = offsets.map(|offset| offset / radius);
        let extent = covariance(&offsets, centroid(&offsets)) + Matrix3::identity() * 1e-4;
        let extent = extent / extent.trace();
        let cross = |a, b| extent.column(a).cross(&extent.column(b));
        let adjugate = Matrix3::from_columns(&[cross(1, 2), cross(2, 0), cross(0, 1)]);
        let breadth = adjugate.trace().max(1e-6);
        let thickness = (9.0 * extent.determinant() / breadth).max(0.0).sqrt();
        Self {
            center,
            radius,
            offsets,
            extent,
            normal: adjugate / breadth,
            breadth: 3.0 * breadth,
            thickness,
        }
    }

    fn describe(&self, frame: &Matrix3<f32>, middle: &Point, half_size: &Point, features: &mut Vec<f32>) {
        let position = frame * self.center;
        let outward = position / position.norm().max(1e-3);
        let [extent, normal] = [self.extent, self.normal].map(|tensor| frame * tensor * frame.transpose());
        for tensor in [2.0 * extent, 1.5 * normal] {
            features.extend([
                tensor.m11 - 0.6,
                tensor.m22 - 0.6,
                tensor.m12,
                tensor.m13,
                tensor.m23,
                outward.dot(&(tensor * outward)) - 0.6,
            ]);
        }
        let in_box = (position - middle).component_div(half_size);
        for vector in
            [position, position.abs(), in_box, normal * position * 2.0, frame * centroid(&self.offsets) * 2.0]
        {
            features.extend(vector.as_slice());
        }
        features.extend([
            0.5 * (self.radius / 0.2).ln(),
            position.norm() - 1.0,
            in_box.amax() - 0.8,
            self.breadth - 0.6,
            self.thickness,
        ]);
    }
}

/// Describes a normalised cloud. `jitter` varies the patches and the frame.
pub fn describe_patches(points: &[Point], mut jitter: Option<&mut Random>) -> Input {
    let columns = Columns::new(points);
    let chosen = match &mut jitter {
        Some(random) => columns.farthest_points_from(random.index(points.len()), PATCHES),
        None => columns.farthest_points(PATCHES),
    };
    let centers: Vec<Point> = chosen.iter().map(|&i| points[i as usize]).collect();
    let members = columns.nearest(&centers, PATCH_POINTS);
    let patches: Vec<Patch> = members
        .chunks(PATCH_POINTS)
        .zip(&centers)
        .map(|(members, &center)| Patch::new(points, members, center))
        .collect();

    // Flat patches speak through their normals, and thin ones through their direction.
    let tensors = patches.iter().map(|patch| match patch.breadth > 0.4 {
        true => patch.normal * (1.0 - patch.thickness),
        false => patch.extent,
    });
    let frame = order_axes(aligned_axes(points, tensors), points, jitter);

    let (low, high) = bounds(centers.iter().map(|center| frame * center));
    let (middle, half_size) = ((low + high) / 2.0, ((high - low) / 2.0).add_scalar(0.05));
    let mut point_features = Vec::with_capacity(PATCHES * PATCH_POINTS * POINT_FEATURES);
    let mut patch_features = Vec::with_capacity(PATCHES * PATCH_FEATURES);
    for patch in &patches {
        patch.describe(&frame, &middle, &half_size, &mut patch_features);
        for offset in patch.offsets.map(|offset| frame * offset) {
            point_features.extend([offset.x, offset.y, offset.z, offset.norm_squared()]);
        }
    }
    let near_patches = Columns::new(&centers).nearest(&centers, NEIGHBOURS);
    let near_regions = Columns::new(&centers[..REGIONS]).nearest(&centers[..REGIONS], NEIGHBOURS);
    Input {
        tables: vec![
            Matrix::new(POINT_FEATURES, point_features),
            Matrix::new(PATCH_FEATURES, patch_features),
        ],
        links: vec![near_patches, near_regions],
        sources: chosen[..REGIONS].to_vec(),
    }
}
