/** The children's page shows no banners, but whoever plays on it is looking. */

import { openOwnSocket } from "../online/looking.js";

openOwnSocket("/ws/me/?banners=no", { received() {}, lost() {} });
