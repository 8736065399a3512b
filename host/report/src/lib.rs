//! HTML pages, charts and the replay viewer.
