//! The streets, plots and fields of Landloom's settlements.
