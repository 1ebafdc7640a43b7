//! Two tables, and no behaviour: the online judges, called sites here, and the languages.

pub mod languages;
pub mod sites;
