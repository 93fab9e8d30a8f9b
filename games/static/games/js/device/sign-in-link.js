/** The page that shows a link for another device. */

import { setUpInvitation } from "../table/invitation.js";
import "./awaiting.js";

setUpInvitation();
