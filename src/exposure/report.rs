//! What a batch answers.

/// What one camera sees of one subject. Every figure is 0 when none of it is seen.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
#[non_exhaustive]
pub struct Measurement {
    /// The camera's index in [`ExposureInput::cameras`](super::ExposureInput::cameras).
    pub camera: usize,
    /// The subject's [`Object::id`](super::Object::id).
    pub id: u64,
    /// The share of its whole surface that is seen, from 0 to 1.
    pub share: f32,
    /// `share` over what would be seen from there with nothing else in the way and no frame.
    pub relative_share: f32,
    /// Mean CIELAB L* of the seen surface, from 0 to 100.
    pub lightness: f32,
    /// Mean [sharpness](super::Lens::focus) of the seen surface, from 0 to 1.
    pub focus: f32,
}

/// The answers to one [`Exposure::measure`](super::Exposure::measure).
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// The input's [`ticket`](super::ExposureInput::ticket).
    pub ticket: u64,
    /// One for each camera and subject: by camera, then in the order of the objects.
    pub measurements: Vec<Measurement>,
}
