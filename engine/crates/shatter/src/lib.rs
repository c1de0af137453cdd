//! Breaks Landloom's props into shards, and throws them.
