//! What a caller may know that spares queries: earlier solutions, and symmetries.

/// A head start for [`Search::possible_values_from`](crate::Search::possible_values_from).
///
/// An assignment here is a value for each of the views that are asked about. It is checked against
/// the model before it counts, and is of use only where those views are all of its variables.
#[derive(Clone, Debug, Default)]
pub struct Leads {
    /// Assignments that may be solutions, such as those from before the model was edited. The
    /// question adds those that it finds.
    pub solutions: Vec<Vec<i64>>,
    /// Each is applied again to its own images and the others', so generators are enough.
    pub symmetries: Vec<Symmetry>,
}

/// A map from one assignment to another.
#[derive(Clone, Debug, Default)]
pub struct Symmetry {
    /// For each view, the place of the one that gets its value. Empty if all keep their own.
    pub places: Vec<usize>,
    /// Pairs of values that change into each other.
    pub swaps: Vec<[i64; 2]>,
    /// A promise that it maps the solutions onto the solutions, so that the image of an impossible
    /// value is impossible. Without that it is only a way to guess, and can do no harm.
    pub is_certain: bool,
}

impl Symmetry {
    /// What becomes of a value of the view at a place.
    pub(super) fn image(&self, place: usize, value: i64) -> (usize, i64) {
        let swap = self.swaps.iter().find(|swap| swap.contains(&value));
        let value = swap.map_or(value, |&[a, b]| if value == a { b } else { a });
        (self.places.get(place).copied().unwrap_or(place), value)
    }

    pub(super) fn apply(&self, values: &[i64]) -> Vec<i64> {
        let mut image = values.to_vec();
        for (place, &value) in values.iter().enumerate() {
            let (place, value) = self.image(place, value);
            image[place] = value;
        }
        image
    }
}
