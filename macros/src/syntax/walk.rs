//! Visits what a type is made of. There is one visitor, since syn's whole traversal is compiled for each.

use syn::visit_mut::{self, VisitMut};
use syn::{Lifetime, Type};

/// Something that is written in a type.
pub enum Part<'a> {
    /// A type, before those inside it.
    Type(&'a Type),
    /// A lifetime, which may be changed.
    Lifetime(&'a mut Lifetime),
}

/// Shows `visit` each part of a copy of `ty`, in source order, and returns that copy.
pub fn walk(ty: &Type, visit: &mut dyn FnMut(Part<'_>)) -> Type {
    let mut copy = ty.clone();
    Visitor(visit).visit_type_mut(&mut copy);
    copy
}

struct Visitor<'a>(&'a mut dyn FnMut(Part<'_>));

impl VisitMut for Visitor<'_> {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        self.0(Part::Type(ty));
        visit_mut::visit_type_mut(self, ty);
    }

    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        self.0(Part::Lifetime(lifetime));
    }
}
