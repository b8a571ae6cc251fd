//! Finds near points among points that keep arriving: a k-d tree.
//!
//! Each query has its own weight for each axis and direction, which the libraries do not offer. The
//! search is approximate: it gives up after so many points, and a point that moves stays in its cell.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A leaf is split when it has this many points.
const LEAF_SIZE: usize = 24;

/// Where a query wants a point to lie on one axis.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub axis: usize,
    pub least: f64,
    pub most: f64,
    /// The distance for each unit below `least`, and for each above `most`.
    pub weights: [f64; 2],
}

impl Target {
    fn squared_distance(&self, value: f64) -> f64 {
        let (below, above) = ((self.least - value) * self.weights[0], (value - self.most) * self.weights[1]);
        // `f64::max` is slower, since it looks for NaN.
        let larger = |one: f64, other: f64| if one > other { one } else { other };
        let distance = larger(larger(below, above), 0.);
        distance * distance
    }
}

/// How much a query takes.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub points: usize,
    pub squared_distance: f64,
    /// The most points that are looked at.
    pub patience: usize,
}

enum Cell {
    Leaf(Vec<usize>),
    /// Points up to `at` on the axis are in the first child.
    Split {
        axis: usize,
        at: f64,
        children: [usize; 2],
    },
}

pub(super) struct Points {
    axes: usize,
    coordinates: Vec<f64>,
    cells: Vec<Cell>,
}

impl Points {
    pub fn new(axes: usize) -> Self {
        Self { axes, coordinates: Vec::new(), cells: vec![Cell::Leaf(Vec::new())] }
    }

    pub fn get(&self, point: usize) -> &[f64] {
        &self.coordinates[point * self.axes..][..self.axes]
    }

    pub fn set(&mut self, point: usize, coordinates: &[f64]) {
        self.coordinates[point * self.axes..][..self.axes].copy_from_slice(coordinates);
    }

    /// Adds the next point. A full leaf is split so as to suit queries with these targets.
    pub fn push(&mut self, coordinates: &[f64], targets: &[Target]) {
        let point = self.coordinates.len() / self.axes;
        self.coordinates.extend(coordinates);
        let mut cell = 0;
        loop {
            match &mut self.cells[cell] {
                Cell::Split { axis, at, children } => cell = children[usize::from(coordinates[*axis] > *at)],
                Cell::Leaf(points) => {
                    points.push(point);
                    if points.len() % LEAF_SIZE == 0 {
                        let points = points.clone();
                        self.split(cell, &points, targets);
                    }
                    return;
                }
            }
        }
    }

    fn split(&mut self, cell: usize, points: &[usize], targets: &[Target]) {
        let spread = |&Target { axis, weights, .. }: &Target| {
            let values = points.iter().map(|&point| self.get(point)[axis]);
            let mean = values.clone().sum::<f64>() / points.len() as f64;
            (values.map(|value| (value - mean).abs()).sum::<f64>() * weights[0], axis, mean)
        };
        let Some((_, axis, at)) = targets.iter().map(spread).max_by(|one, other| one.0.total_cmp(&other.0)) else {
            return;
        };
        let (low, high): (Vec<_>, Vec<_>) = points.iter().partition(|&&point| self.get(point)[axis] <= at);
        if !low.is_empty() && !high.is_empty() {
            self.cells[cell] = Cell::Split { axis, at, children: [self.cells.len(), self.cells.len() + 1] };
            self.cells.extend([Cell::Leaf(low), Cell::Leaf(high)]);
        }
    }

    /// The nearest points within reach, nearest first, and how many points were looked at.
    pub fn nearest(&self, targets: &[Target], mut reach: Reach) -> (Vec<usize>, usize) {
        let mut by_axis = vec![None; self.axes];
        targets.iter().for_each(|target| by_axis[target.axis] = Some(target));
        let (mut found, mut seen) = (Vec::<(f64, usize)>::new(), 0);
        // Floats that are not negative are ordered as their bits are.
        let mut cells = BinaryHeap::from([Reverse((0f64.to_bits(), 0))]);
        while let Some(Reverse((bits, mut cell))) = cells.pop()
            && f64::from_bits(bits) <= reach.squared_distance
            && seen < reach.patience
        {
            let points = loop {
                match &self.cells[cell] {
                    Cell::Leaf(points) => break points,
                    &Cell::Split { axis, at, children } => {
                        let near = usize::from(by_axis[axis].is_some_and(|to| to.least + to.most > 2. * at));
                        let far = f64::from_bits(bits) + by_axis[axis].map_or(0., |to| to.squared_distance(at));
                        if far <= reach.squared_distance {
                            cells.push(Reverse((far.to_bits(), children[1 - near])));
                        }
                        cell = children[near];
                    }
                }
            };
            seen += points.len();
            for &point in points {
                let Some(distance) = distance_within(self.get(point), targets, reach.squared_distance) else {
                    continue;
                };
                found.insert(found.partition_point(|&(other, _)| other <= distance), (distance, point));
                if let Some(&(farthest, _)) = found.get(reach.points - 1) {
                    found.truncate(reach.points);
                    reach.squared_distance = farthest;
                }
            }
        }
        (found.into_iter().map(|(_, point)| point).collect(), seen)
    }
}

/// The squared distance of a point from the targets, unless it is past the limit.
pub(super) fn distance_within(point: &[f64], targets: &[Target], limit: f64) -> Option<f64> {
    targets.chunks(4).try_fold(0., |sum, targets| {
        let sum = sum + targets.iter().map(|target| target.squared_distance(point[target.axis])).sum::<f64>();
        (sum <= limit).then_some(sum)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patient_query_finds_what_a_scan_finds() {
        let mut random = fastrand::Rng::with_seed(14);
        let mut targets = || {
            let target = |axis| {
                let least = random.f64();
                Target { axis, least, most: least + random.f64() / 50., weights: [random.f64(), random.f64()] }
            };
            [0, 1, 2].map(target)
        };
        let mut points = Points::new(3);
        (0..2000).for_each(|_| points.push(&targets().map(|target| target.least), &targets()));
        let (mut same, mut seen_in_all) = (0, 0);
        for targets in (0..100).map(|_| targets()) {
            let distance = |point| distance_within(points.get(point), &targets, f64::MAX).unwrap();
            let nearest = (0..2000).map(distance).min_by(f64::total_cmp);
            let (found, seen) = points.nearest(&targets, Reach { points: 8, squared_distance: 1., patience: 2000 });
            assert!(found.len() == 8 && found.is_sorted_by_key(|&point| distance(point)));
            same += usize::from(Some(distance(found[0])) == nearest);
            seen_in_all += seen;
        }
        assert!(same >= 98 && seen_in_all < 100 * 2000 / 4, "{same} found, {seen_in_all} seen");
    }
}
