//! Terms print as they are written, under the names that a model gives by default: `2*x0 + 1`.

use std::fmt::{Debug, Formatter, Result};

use super::{Expr, Lit, Var, View};

impl Debug for Var {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if *self == Self::ZERO { f.write_str("0") } else { write!(f, "x{}", self.index()) }
    }
}

impl Debug for Lit {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self.var() {
            Some(var) => write!(f, "{var:?} {} {}", self.relation.symbol(), self.value),
            None => self.accepts(0).fmt(f),
        }
    }
}

impl Debug for View {
    fn fmt(&self, f: &mut Formatter) -> Result {
        Expr::from(self).fmt(f)
    }
}

impl Debug for Expr {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if self.terms.is_empty() {
            return self.constant.fmt(f);
        }
        for (place, &View { var, scale, .. }) in self.terms.iter().enumerate() {
            let signs = if place == 0 { ["", "-"] } else { [" + ", " - "] };
            f.write_str(signs[usize::from(scale < 0)])?;
            match scale.unsigned_abs() {
                1 => write!(f, "{var:?}")?,
                factor => write!(f, "{factor}*{var:?}")?,
            }
        }
        match self.constant {
            0 => Ok(()),
            1.. => write!(f, " + {}", self.constant),
            _ => write!(f, " - {}", self.constant.unsigned_abs()),
        }
    }
}
