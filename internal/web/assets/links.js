// Behind a tunnel the virtual box needs the GM's code, which the program prints after this page's #.
import { signInByLink } from "./session.js";

signInByLink().then((signedIn) => signedIn && location.reload(), () => {});
