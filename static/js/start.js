// Reads the catalogue and connects. It has a script of its own, so that a static site's engine
// starts while the rest of the page is still loading.

import { connect } from "./engine/hand-over.js";
import { fetchCatalogue } from "./engine/site-files.js";
import { setCatalogue } from "./scene/catalogue.js";

setCatalogue(await fetchCatalogue());
connect(document.baseURI);
