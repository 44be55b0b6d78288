// Reads the catalogue and connects. It comes first, so that a static site's engine starts before
// the rest of the page does.

import { kernelTransport } from "./client/kernel.js";
import { fetchCatalogue } from "./client/site-files.js";
import { setTransport } from "./client/transport.js";
import { isInNotebook } from "./lib/framed.js";
import { connect } from "./pyodide/hand-over.js";
import { setCatalogue } from "./scene/catalogue.js";

setCatalogue(await fetchCatalogue());
if (isInNotebook) setTransport(kernelTransport);
else connect(document.baseURI);
