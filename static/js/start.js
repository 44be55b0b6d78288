// Reads the catalogue and connects. It comes first, so that a static site's engine starts before
// the rest of the page does.

import { fetchCatalogue } from "./client/site-files.js";
import { connect } from "./pyodide/hand-over.js";
import { setCatalogue } from "./scene/catalogue.js";

setCatalogue(await fetchCatalogue());
connect(document.baseURI);
